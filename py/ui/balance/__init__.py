"""Test this fight: the open battle, played many times by the autopilot."""
