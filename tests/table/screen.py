"""Works the table as a person would, by mouse or by touch."""

import json
from urllib.request import Request, urlopen

MIDDLE_IF_ON_TOP = """([element]) => {
    if (!element || element.disabled) return null;
    const { x, y, width, height } = element.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    return element.contains(document.elementFromPoint(...middle)) ? middle : null;
}"""


class Screen:
    def __init__(self, page, origin, is_phone):
        self.page, self.origin, self.is_phone = page, origin, is_phone
        self.game = self.host = None
        self.problems, self.sent, self.expected_errors = [], [], []
        page.on("console", self.note_message)
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("request", self.note_request)

    def clear(self):
        if self.page.url.startswith(self.origin):
            self.page.evaluate("localStorage.clear()")
        self.page.goto("about:blank")
        self.game = self.host = None
        self.problems, self.sent, self.expected_errors = [], [], []

    def note_message(self, message):
        if message.type == "error" and not any(text in message.text for text in self.expected_errors):
            self.problems.append(message.text)

    def note_request(self, request):
        if not request.url.removeprefix("blob:").startswith(f"{self.origin}/"):
            self.problems.append(f"asked for {request.url}")
        if request.url.endswith("/play"):
            self.sent.append(request.post_data_json["move"])

    # These methods ask the server, to set positions up and to compare the page with it.

    def api(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.host}"} if self.host else {}
        with urlopen(Request(f"{self.origin}/api/{path}", body and json.dumps(body).encode(), headers)) as answer:
            return json.load(answer)

    def state(self, player=0):
        return self.api(f"games/{self.game}?since=999999" + ("" if player is None else f"&player={player}"))

    def record(self):
        return self.api(f"games/{self.game}/record")

    def open(self, rules, setup="", moves="", players=("Ann", "Bo"), **fields):
        lines = {key: text.split("; ") if text else [] for key, text in (("setup", setup), ("moves", moves))}
        record = {"format": 1, "rules": rules, "players": list(players), **lines}
        created = self.api("games", {"record": record, "seed": 1, **fields})
        self.game, self.host = created["game"], created["host"]
        self.visit(f"{self.origin}/#game={self.game}&token={self.host}")
        return created

    # These methods do what a person does.

    def visit(self, address):
        # The old game is removed so that we can wait for the new one.
        self.find(".game").evaluate_all("games => games.forEach(game => game.remove())")
        self.page.goto(address)
        self.find(".game").wait_for()

    def settle(self):
        """Waits until the page has its answers. Playwright's own waiting looks too seldom."""
        self.page.evaluate(
            """async () => {
                while (document.querySelector(".game[aria-busy=true]")) await new Promise(go => setTimeout(go, 4));
            }"""
        )

    def find(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, target):
        """Playwright's own click waits for several frames, so it is kept for what is not yet within reach."""
        elements = self.find(target) if isinstance(target, str) else target
        if point := elements.evaluate_all(MIDDLE_IF_ON_TOP):
            self.press_at(*point)
        elif self.is_phone:
            elements.first.tap()
        else:
            elements.first.click()

    def press_at(self, x, y):
        self.page.touchscreen.tap(x, y) if self.is_phone else self.page.mouse.click(x, y)

    def press_cell(self, x, y, within=(50, 50)):
        """Presses any cell, whether it is marked or not."""
        point = self.find(".front .above").evaluate(
            "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()",
            [100 * x + within[0], 100 * y + within[1]],
        )
        self.press_at(point["x"], point["y"])

    def set_up(self, game, seats, variants=(), mode=None, seed=1):
        """Fills in the first screen. `seats` has a name and a bot, or "", for each seat."""
        page = self.page
        page.goto(self.origin)
        self.press(page.get_by_role("radio", name=game))
        for variant in variants:
            self.press(page.get_by_role("checkbox", name=variant, exact=True))
        if mode:
            self.press(page.get_by_role("radio", name=mode))
        if len(seats) == 1:
            self.press(self.button("Remove player 2"))
        for number, (name, bot) in enumerate(seats, 1):
            if number > 2:
                self.press(self.button("Add a player"))
            page.get_by_label(f"Name of player {number}").fill(name)
            page.get_by_label(f"Who plays seat {number}").select_option(bot)
        self.press(page.get_by_text("More", exact=True))
        page.get_by_label("Seed").fill(str(seed))

    def start(self):
        with self.page.expect_response("**/api/games") as answer:
            self.press(".go")
        created = answer.value.json()
        self.game, self.host = created["game"], created["host"]
        self.find(".game").wait_for()

    def play(self, move, player=0):
        """Clicks together a move, given as data or as text, and checks that the page sends just that."""
        if isinstance(move, str):
            move = {legal["text"]: legal for legal in self.state(player)["moves"]}[move]
        count, confirm = len(self.sent), self.find(f'.dock [data-move="{move["text"]}"]')
        for index, argument in enumerate(move["arguments"]):
            if argument["type"] == "rotation":
                for _ in range(3):
                    if not confirm.count():
                        self.press(".dock [data-key=rotate]")
                continue
            target = self.find(self.selector_of(argument))
            is_word = "place" not in argument
            if is_word and confirm.count():
                break
            if index == 0 and not target.count() and "weight" not in move:
                self.press(f'[data-action="{move["action"]}"]')
            if not is_word or target.count():
                self.press(target)
        is_sent_by_last_pick = "weight" in move or (move["arguments"] and is_word and len(self.sent) > count)
        if not is_sent_by_last_pick:
            self.press(confirm)
        self.settle()
        assert self.sent[count:] == [move["text"]]

    def selector_of(self, argument):
        text = argument["text"]
        return {
            "cell": f'.front .target[data-cell="{text}"]',
            "segment": f'{".close-up" if self.is_phone else ".front"} .target[data-spot="{text}"]',
            "tile": f'.tray :is(.gallery, [data-zone="{argument.get("place")}"]) .target[data-tile="{text}"]',
        }.get(argument["type"], f'.dock [data-word="{text}"]')

    def play_on(self, random, most=1000):
        """Plays on as the first seat. Each action is as likely as another, however many moves it has."""
        for _ in range(most):
            moves = self.state()["moves"]
            if not moves:
                return
            action = random.choice(sorted({move["action"] for move in moves}))
            self.play(random.choice([move for move in moves if move["action"] == action]))

    def scores(self):
        return [int(text) for text in self.find(".player .score").all_text_contents()]

    def tiles(self):
        laid = self.find(".front .tiles > g").evaluate_all("tiles => tiles.map(tile => ({ ...tile.dataset }))")
        return {(tile["tile"], tile["cell"], int(tile["rotation"])) for tile in laid}

    def view_box(self):
        return [float(number) for number in self.find(".front .above").get_attribute("viewBox").split()]

    def sticks_out(self):
        """Returns the parts that are wider than the screen."""
        return self.page.evaluate(
            """width => [...document.querySelectorAll("html, main, main > *, .sheet, .buttons, .toolbar > *")]
                .filter(part => part.getBoundingClientRect().right > width + 1
                    || (part.matches("html, main, .sheet, .panel, .buttons") && part.scrollWidth > width))
                .map(part => part.className || part.tagName)""",
            self.page.viewport_size["width"],
        )
