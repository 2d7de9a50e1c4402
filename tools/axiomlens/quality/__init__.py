"""Coverage, family scores, problems and the HTML report."""
