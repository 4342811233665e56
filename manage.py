#!/usr/bin/env python
"""The same as the `wenmai` command."""

from annotate.__main__ import main

if __name__ == "__main__":
    main()
