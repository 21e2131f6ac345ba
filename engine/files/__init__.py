"""Files in and out: session files, scoresheets and the recap."""
