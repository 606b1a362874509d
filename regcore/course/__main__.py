"""`python -m regcore.course` is the `regcore` command, for when that is not on the PATH."""

from regcore.course.cli import main

raise SystemExit(main())
