# The hooks run the locked tools, so commit with .venv-quick or .venv-check activated.
repos:
  - repo: local
    hooks:
      - { id: ruff-check, name: ruff check, entry: ruff check --fix, language: system, types: [python] }
      - { id: ruff-format, name: ruff format, entry: ruff format, language: system, types: [python] }
      - id: lint-imports
        name: import-linter
        entry: lint-imports
        language: system
        files: ^(vision/|pyproject\.toml)
        pass_filenames: false
