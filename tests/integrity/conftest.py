from tests.integrity.tampering import honest, record

__all__ = ["honest", "record"]
