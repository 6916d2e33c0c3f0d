from dealer_assist.text.phrases import shortened


def test_only_text_that_is_too_long_is_cut():
    assert [shortened(name, 5) for name in ("Maria", "Marian")] == ["Maria", "Mari…"]
