"""The project's own pictures: card art, lessons and charts, each as PNG bytes."""
