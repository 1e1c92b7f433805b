"""Judgements to make, with new numbers every time. A module holds each lesson's kinds of problem.

problem.py says what a problem is, and bank.py draws them. The notebook, the site, the paper and
the quiz are four views of the same value.
"""
