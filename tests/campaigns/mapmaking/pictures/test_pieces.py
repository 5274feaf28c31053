import pytest
from PIL import Image, ImageChops, ImageDraw

from campaigns.mapmaking.schemas.pictures import PIECE
from rules.core.hexes import Layout
from tests.campaigns.mapmaking.pictures.drawing import grid_of, opened, patchwork, repainted
from tests.campaigns.play.clients import PartyClient
from tests.cast import START

EVERY_HEX = ",".join(f"{column:02}{row:02}" for column in range(7) for row in range(7))


@pytest.fixture
def referee(cast):
    return PartyClient(cast.referee, cast.party)


@pytest.fixture
def pieces(cast):
    return lambda **query: (
        PartyClient(cast.player, cast.party).get("api-pieces", {"hexes": EVERY_HEX} | query).json()["pieces"]
    )


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("radius", [5.5, 17.3])
def test_a_piece_is_one_size_and_holds_no_pixel_of_a_neighbour(desk, pieces, layout, radius):
    grid = grid_of(radius, layout)
    picture = repainted(Image.new("RGB", (150, 150)), grid, lambda label: "black" if label == START else "white")
    desk.hang(picture, grid, safe=True)

    [(label, piece)] = pieces().items()

    image = opened(piece)
    assert (label, image.size) == (START, (PIECE, PIECE))
    assert ImageChops.multiply(image.convert("L"), image.getchannel("A")).getextrema() == (0, 0)
    assert [image.getpixel(at)[3] for at in ((0, 0), (PIECE // 2, PIECE // 2))] == [0, 255]


def test_a_piece_is_the_right_way_up_across_the_corner_of_four_tiles(desk, pieces):
    grid = grid_of(40, x=512 - 180, y=512 - 2.5 * 40 * 3**0.5)
    picture = Image.new("RGB", (600, 600), "blue")
    picture.paste("red", (512, 0, 600, 512))
    desk.hang(picture, grid, safe=True)

    image = opened(pieces()[START])

    assert [image.getpixel(at)[0] > 200 for at in ((86, 86), (106, 86), (86, 106), (106, 106))] == [0, 1, 0, 0]


def test_the_pictures_edge_does_not_show_in_a_piece(desk, referee, pieces):
    referee.play("reveal", hex="0505")
    desk.hang(Image.new("RGB", (90, 200), "green"), grid_of(20), safe=True)
    overhanging = pieces()
    desk.hang(Image.new("RGB", (130, 200), "green"), grid_of(20), safe=True)

    assert list(overhanging) == [START]
    assert overhanging == pieces()


def test_undo_and_conceal_take_a_piece_away_and_a_rumour_gives_none(cast, desk, referee, pieces):
    desk.hang(patchwork(200, 200), grid_of(15), safe=True)
    referee.play("place", hex="0101")
    referee.play("reveal", hex="0505")
    assert list(pieces()) == ["0101", START, "0505"]

    referee.play("undo")
    referee.play("conceal", hex=START)
    referee.play("reveal", hex=START, feature="Old Tower")

    assert list(pieces()) == ["0101"]
    assert list(PartyClient(cast.rival, cast.rival_party).get("api-pieces", {"hexes": EVERY_HEX}).json()["pieces"]) == [
        START
    ]


def test_a_lost_party_has_the_pieces_that_it_saw_where_it_believes_it_saw_them(cast, desk, referee, pieces):
    desk.hang(patchwork(200, 200), grid_of(15), safe=True)
    referee.play("reveal", hex=START, radius=3)
    true = pieces()

    referee.play("start_day")
    referee.play("place", hex="0101", secretly=True)
    referee.play("move", direction="s", rolls={"navigation": [1], "drift": [6]})
    assert (referee.view()["hex"], referee.view()["believed_hex"]) == ("0102", "0304")
    astray = true | {"0304": true["0102"]}
    assert pieces() == astray
    assert "source" not in str(PartyClient(cast.player, cast.party).feed())

    referee.play("orient")
    assert pieces() == true
    referee.play("undo")
    assert pieces() == astray


@pytest.mark.parametrize("layout", [Layout.EVEN_Q, Layout.ODD_R])
@pytest.mark.parametrize(
    ("printed", "across", "down"),
    [("top", 0, -26), ("bottom", 0, 26), ("left", -26, 0), ("right", 26, 0), ("centre", 0, 0)],
)
def test_a_printed_number_is_wiped_from_a_piece(cast, desk, pieces, layout, printed, across, down):
    grid, bare = grid_of(40, layout), Image.new("RGB", (320, 320), "green")
    number = Image.new("RGB", (32, 16), "green")
    ImageDraw.Draw(number).text((16, 8), START, "black", anchor="mm", font_size=13)
    number = number.rotate(90 if across else 0, expand=True)
    (x, y), numbered = grid.centre(layout.parse(START)), bare.copy()
    numbered.paste(number, (round(x + across - number.width / 2), round(y + down - number.height / 2)))
    desk.hang(bare, grid, safe=True)
    plain = pieces()
    desk.hang(numbered, grid, safe=True)
    heard = len(PartyClient(cast.player, cast.party).feed())
    assert pieces() != plain

    desk.change(printed_numbers=printed)

    assert pieces() == plain
    assert len(PartyClient(cast.player, cast.party).feed()) == heard + 1


def test_players_have_pieces_and_hear_of_the_picture_only_while_it_is_safe(cast, desk, pieces):
    player = PartyClient(cast.player, cast.party)
    desk.hang(patchwork(200, 200), grid_of(15))
    assert (pieces(), player.feed()) == ({}, [])

    desk.change(safe=True)
    assert list(pieces()) == [START]
    desk.change(safe=False)
    desk.change(grid_of(16))

    assert pieces() == {}
    assert [message["type"] for message in player.feed()] == ["picture", "picture"]


def test_a_piece_that_the_player_has_is_not_sent_or_cut_again(desk, pieces, django_assert_max_num_queries):
    desk.hang(patchwork(200, 200), grid_of(15), safe=True)
    digest = pieces()[START]["digest"]

    with django_assert_max_num_queries(6) as queries:
        assert pieces(have=digest) == {START: {"digest": digest, "webp": None}}

    assert not any("pictures_tile" in query["sql"] for query in queries.captured_queries)


@pytest.mark.parametrize("hexes", ["0303," * 64 + "0303", "north", "0303,\0"])
def test_a_bad_list_of_hexes_is_refused(cast, hexes):
    assert PartyClient(cast.player, cast.party).get("api-pieces", {"hexes": hexes}).status_code == 400
