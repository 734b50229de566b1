"""What every part of the server needs: errors, time, the data folder and metrics."""
