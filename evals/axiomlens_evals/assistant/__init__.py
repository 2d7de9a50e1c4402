"""What everyday tasks cost an assistant, in calls and tokens."""
