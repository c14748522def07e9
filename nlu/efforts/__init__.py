"""Teaching efforts, after Weigelt, Steurer, Hey and Tichy (2020), "Roger that!"."""
