import time

# Generous, because a first run converts the models and a test machine may be busy.
PATIENCE_SECONDS = 600


def wait_for(condition):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {condition}"
        time.sleep(0.1)
    return value
