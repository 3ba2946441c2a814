"""The simulated rig. Only the simulated back ends, the benchmarks and training may import this."""
