"""The admin console. Commands import its queries, so this file imports nothing."""
