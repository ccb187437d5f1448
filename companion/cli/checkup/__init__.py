"""The checks of `homestretch doctor`, part by part."""
