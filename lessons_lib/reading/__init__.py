"""From a learner's file to labels and scores. It knows nothing of reports.

files.py gives rows of text, layout.py finds the header, and table.py makes columns. roles.py says
what each name suggests. rows.py, truth.py and models.py pick what to use, or ask. Start reading
at predictions.py, which joins them up.
"""
