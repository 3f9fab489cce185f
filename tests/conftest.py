"""Settings shared by every test."""

from hypothesis import HealthCheck, settings

# The same examples on every run and every machine, however slow.
settings.register_profile(
    "rangeband", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("rangeband")
