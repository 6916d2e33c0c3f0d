from tests.audit.tampering import honest, record

__all__ = ["honest", "record"]
