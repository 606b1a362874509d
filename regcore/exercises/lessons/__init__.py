"""One file of exercises for each lesson: lessonNN.py, with a list named EXERCISES."""
