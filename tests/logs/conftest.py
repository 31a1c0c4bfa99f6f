from tests.support.stores import store, store_settings, trail

__all__ = ["store", "store_settings", "trail"]
