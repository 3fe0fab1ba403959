"""Every graph keeps its variants, where only saved ciphers did. The server finds them anew."""

import sqlalchemy as sa
from alembic import op

revision = "010"
down_revision = "009"


def upgrade() -> None:
    op.add_column("graphs", sa.Column("entry", sa.JSON))
    op.add_column("graphs", sa.Column("release", sa.String))
    op.drop_column("saved_ciphers", "entry")
    op.drop_column("saved_ciphers", "release")
