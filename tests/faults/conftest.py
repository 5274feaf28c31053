import pytest

pytest.register_assert_rewrite("tests.faults.clients", "tests.faults.ordeal")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the fault schedules at 50 faults and 2,000 orders")
    parser.addoption("--schedule", type=int, default=1, metavar="SEED", help="which schedule of faults to run")


@pytest.fixture
def size(pytestconfig):
    """Pytest knows the two flags only when the command names this folder, or a file in it."""
    return {"full": pytestconfig.getoption("full", False), "seed": pytestconfig.getoption("schedule", 1)}
