"""Balance as a test: a scenario's `[[expect]]` bounds, sampled only as long as needed."""

from sim.studies.verify.measuring import verify
from sim.studies.verify.result import Verification

__all__ = ["Verification", "verify"]
