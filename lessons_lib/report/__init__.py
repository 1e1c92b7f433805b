"""From labels and scores to results, findings and a page. It knows nothing of files."""
