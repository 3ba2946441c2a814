"""The recovery skill as data, and the library of its versions."""
