from support.camera_fixtures import lunch, session  # noqa: F401
