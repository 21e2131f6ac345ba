"""The show around the games: the cast, the ledger, episodes and the final."""
