"""What runs beside learner code. Nothing here imports the checks or knows the seed."""
