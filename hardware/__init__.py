"""Button, matrix, display and buzzer on gpiozero and luma. Knows nothing of horses."""
