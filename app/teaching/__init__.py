"""A site's own pictures and models: labels in and out, training in a child process, and activation."""
