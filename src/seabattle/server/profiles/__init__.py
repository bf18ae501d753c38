"""Profiles and the daily fleet on a server: between the store, the workers and the routes."""
