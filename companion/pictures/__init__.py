"""What the track and the display look like. Pure: a view and a time in, a picture out."""
