"""Discord's documented limits, checked over every request that the bot made."""

import re

from bot.demo.shown import walk

ACTION_ROW, BUTTON, SELECT, USER_SELECT, TEXT, GALLERY = 1, 2, 3, 5, 10, 12
COMPONENTS_V2 = 1 << 15
SUBCOMMAND = 1


def check_request(request):
    body = request.json
    if request.method == "PUT" and request.path.endswith("/commands"):
        for command in body:
            check_command(command)
            assert command_characters(command) <= 8000
    elif isinstance(body, dict):
        message = body.get("data", {}) if request.path.endswith("/callback") else body
        check_choices(message.get("choices", []))
        if message.get("components") or message.get("content"):
            check_message(message)


def check_message(message):
    assert len(message.get("content") or "") <= 2000
    assert len(message.get("nonce", "")) <= 25
    assert message["allowed_mentions"]["parse"] == []
    assert len(message.get("attachments", [])) <= 10
    for attachment in message.get("attachments", []):
        assert attachment["filename"].endswith(".json") or 0 < len(attachment["description"]) <= 1024
    if message.get("components"):
        assert bool(message.get("flags", 0) & COMPONENTS_V2) != bool(message.get("content"))
        check_components(message["components"])


def check_components(top_level):
    components = list(walk(top_level))
    assert len(components) <= 40
    assert sum(len(each["content"]) for each in components if each["type"] == TEXT) <= 4000
    ids = [each["custom_id"] for each in components if "custom_id" in each]
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    for each in components:
        assert 0 <= each.get("id", 0) < 2**31
        if each["type"] == ACTION_ROW:
            kinds = [child["type"] for child in each["components"]]
            assert kinds in ([SELECT], [USER_SELECT]) or (set(kinds) == {BUTTON} and len(kinds) <= 5)
        elif each["type"] == BUTTON:
            assert 0 < len(each["label"]) <= 34, "longer labels are cut off on a phone"
        elif each["type"] == SELECT:
            check_select(each)
        elif each["type"] == TEXT:
            assert each["content"].strip()
        elif each["type"] == GALLERY:
            assert all(0 < len(item["description"]) <= 1024 for item in each["items"])


def check_select(select):
    options = select["options"]
    assert 1 <= len(options) <= 25
    assert len({option["value"] for option in options}) == len(options)
    assert 0 <= select["min_values"] <= select["max_values"] <= len(options)
    assert sum(option["default"] for option in options) <= select["max_values"]
    assert len(select["placeholder"]) <= 150
    for option in options:
        assert 0 < len(option["label"]) <= 100
        assert 0 < len(option["value"]) <= 100
        assert len(option.get("description", "")) <= 100


def check_choices(choices):
    assert len(choices) <= 25
    assert all(0 < len(choice["name"]) <= 100 and 0 < len(choice["value"]) <= 100 for choice in choices)


def check_command(command):
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"])
    assert 1 < len(command["description"]) <= 100
    check_choices(command.get("choices", []))
    options = command.get("options", [])
    assert len(options) <= 25
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    for option in options:
        check_command(option)


def command_characters(command):
    choices = sum(len(choice["name"]) + len(choice["value"]) for choice in command.get("choices", []))
    options = sum(map(command_characters, command.get("options", [])))
    return len(command["name"]) + len(command["description"]) + choices + options
