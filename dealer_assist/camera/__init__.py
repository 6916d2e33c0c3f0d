"""Pictures to cards. Call `extra.require_camera` before importing a module that uses OpenCV."""
