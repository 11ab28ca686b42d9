"""The rules of the Abyss, a solo run of card battles."""
