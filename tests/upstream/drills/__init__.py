"""Runs real servers on configs that mqlint judged or wrote, and compares what happens with what it said."""
