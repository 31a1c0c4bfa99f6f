from pathlib import Path

import yaml

from lazarus.settings import Settings

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "compose.yaml").read_text())["services"]


def test_each_published_port_belongs_to_one_container():
    publishing = [service for service in SERVICES.values() if "ports" in service]
    ports = [port.split(":")[1] for service in publishing for port in service["ports"]]
    assert ports == ["8000", "8001"]
    assert not any("replicas" in service.get("deploy", ()) for service in publishing)


def test_the_shipper_is_given_real_settings_with_the_collectors_token_among_them():
    given = {name.removeprefix("LAZARUS_").lower() for name in SERVICES["shipper"]["environment"]}
    assert "audit_collector_token" in given
    assert given <= Settings.model_fields.keys()
