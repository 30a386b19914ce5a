"""Tests against third-party counterparts. Only `--real` collects them."""
