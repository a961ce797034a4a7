import time

from django.db import OperationalError, close_old_connections, connection

DATABASE_PATIENCE_SECONDS = 30


def reconnect() -> None:
    """The database may have restarted while the model worked. The result is worth a short wait."""
    deadline = time.monotonic() + DATABASE_PATIENCE_SECONDS
    while not connection.in_atomic_block:
        close_old_connections()
        try:
            connection.cursor().close()
        except OperationalError:
            if time.monotonic() > deadline:
                raise
            time.sleep(1)
        else:
            return
