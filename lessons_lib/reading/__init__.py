"""From a learner's file to Predictions. It knows nothing of reports.

files.py gives rows of text, and table.py makes columns of them. roles.py says what each name
suggests, and evidence.py what the values show. rows.py, truth.py and models.py pick what to use,
or ask. Start reading at reader.py, which joins them up.
"""
