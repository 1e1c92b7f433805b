import os

from hypothesis import settings

# Tests run side by side, and boosting crawls when its threads compete for the cores.
os.environ["OMP_NUM_THREADS"] = "1"
os.environ.pop("METRICS_COURSE_LESSONS", None)  # No test may touch a learner's own folder.

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
