"""Pictures with a slider. Each is ordinary matplotlib, recorded, then replayed in the browser."""

from lessons_lib.explorers.alarms import explore_alarms
from lessons_lib.explorers.beta import explore_beta
from lessons_lib.explorers.calibration import explore_calibration
from lessons_lib.explorers.costs import explore_costs
from lessons_lib.explorers.f1 import explore_f1
from lessons_lib.explorers.groups import explore_groups
from lessons_lib.explorers.models import explore_models
from lessons_lib.explorers.patients import explore_denominators, explore_outcomes
from lessons_lib.explorers.prevalence import explore_prevalence
from lessons_lib.explorers.rare_class import explore_rare_class
from lessons_lib.explorers.rarity import explore_rarity
from lessons_lib.explorers.roc import explore_roc
from lessons_lib.explorers.sample_size import explore_sample_size
from lessons_lib.explorers.threshold import explore_threshold

__all__ = [
    "explore_alarms",
    "explore_beta",
    "explore_calibration",
    "explore_costs",
    "explore_denominators",
    "explore_f1",
    "explore_groups",
    "explore_models",
    "explore_outcomes",
    "explore_prevalence",
    "explore_rare_class",
    "explore_rarity",
    "explore_roc",
    "explore_sample_size",
    "explore_threshold",
]
