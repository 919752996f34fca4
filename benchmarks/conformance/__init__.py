"""The conformance suite: what every game must satisfy, the package's own and a user's."""
