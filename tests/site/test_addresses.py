from hexcrawl_site.addresses import allowed_hosts, lan_addresses


def test_the_wifi_comes_before_bridges_and_tunnels():
    found = [("lo", "127.0.0.1"), ("virbr0", "192.168.122.1"), ("eth0", "169.254.3.4"), ("wlan0", "10.0.0.7")]
    assert lan_addresses(found) == ["10.0.0.7", "192.168.122.1"]


def test_a_machine_on_no_network_has_no_address_for_phones():
    assert lan_addresses([("lo", "127.0.0.1")]) == []


def test_allowed_hosts_are_named_one_by_one():
    hosts = allowed_hosts("https://hexes.example:8443")
    assert {"localhost", "127.0.0.1", "hexes.example"} <= set(hosts)
    assert "*" not in hosts
