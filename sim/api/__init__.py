"""The commands, as Python functions. Those of the studies are in `sim.studies`."""
