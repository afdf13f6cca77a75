from ai_inkblot.hosts.minds import Minds, teach


def test_a_mind_is_loaded_once_and_again_only_when_it_has_been_taught(tmp_path, monkeypatch):
    monkeypatch.setenv("AI_INKBLOT_HOME", str(tmp_path))
    minds = Minds()
    assert minds.taught() is minds.untaught()
    teach("owl", "animal", {"Can it fly?": False})
    assert minds.taught() is minds.taught()
    assert not minds.taught().answer("owl", "Can it fly?", category="animal").yes
    assert minds.untaught().answer("owl", "Can it fly?", category="animal").yes
