"""When an issue last had a write whose outcome is unknown."""

from alembic import op
from sqlalchemy import Column, Double

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tracepin_issues", Column("doubted_at", Double))
