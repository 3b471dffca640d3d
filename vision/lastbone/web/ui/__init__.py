"""The building blocks of every screen. docs/app.md shows how to add one."""
