import hashlib
import runpy

from dealer_assist.services import pins


def as_release_1_derives(pin, salt, cost):
    salt = bytes.fromhex(salt)
    return hashlib.scrypt(pin.encode(), salt=salt, n=cost, r=8, p=1, maxmem=2**28, dklen=32).hex()


def test_a_new_hash_meets_owasp_and_release_1_can_check_it():
    # A fresh copy of the module, since the tests lower the cost in the imported one.
    stored = runpy.run_path(pins.__file__)["hash_new_pin"]("7291")
    _scheme, cost, salt, derived = stored.split("$")
    assert (int(cost), derived) == (2**17, as_release_1_derives("7291", salt, 2**17))


def test_a_hash_of_release_1_still_works():
    stored = f"scrypt$32768$00ff${as_release_1_derives('7291', '00ff', 2**15)}"
    assert pins.matches("7291", stored) and not pins.matches("7292", stored)


def test_only_a_right_pin_is_quick_the_second_time(monkeypatch):
    stored, another = pins.hash_new_pin("7291"), pins.hash_new_pin("5830")
    derived, scrypt = [], hashlib.scrypt
    monkeypatch.setattr(
        hashlib, "scrypt", lambda pin, **how: derived.append(pin) or scrypt(pin, **how)
    )
    tried = [pins.matches(pin, stored) for pin in ("7291", "7291", "0007", "0007")]
    assert tried == [True, True, False, False] and not pins.matches("7291", another)
    assert derived == [b"7291", b"0007", b"0007", b"7291"]
