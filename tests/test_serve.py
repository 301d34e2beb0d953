"""Who may ask the workbench's server, what it keeps out of reach, and when its search ends."""

import http.client
import io
import json
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from urllib.parse import quote, urlsplit
from xml.sax.saxutils import quoteattr

import pytest

# The sites nearly tile the field, which leaves a gap that no search closes.
LONG_SEARCH = {"cover": {"count": 120, "within": 6, "search": {"time_limit": None, "threads": 3}}}


def send(server, method, path, body=None, *, token=None, **changed):
    """A request as the page makes it, but for what is `changed`."""
    address = urlsplit(server.address)
    query = address.query if token is None else token
    headers = {"Host": address.netloc, "Origin": f"http://{address.netloc}"} | changed
    connection = http.client.HTTPConnection(address.netloc, timeout=60)
    connection.putrequest(method, f"{path}{'&' if '?' in path else '?'}{query}", skip_host=True)
    if body is not None:
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Length": len(body)} | headers
    for name, value in headers.items():
        if value is not None:
            connection.putheader(name, str(value).replace("PORT", str(address.port)))
    connection.endheaders(body)
    answer = connection.getresponse()
    answer.hang_up = connection.close
    return answer


def ask(server, question, name="office.txt", tab="", **options):
    job = {"map": {"name": name, "options": options}, "task": {"search": {"question": question, "own": None}}}
    return send(server, "POST", f"/solve?tab={tab}", job)


def ending(answer):
    return json.loads(answer.read().splitlines()[-1])


def result_of(server, done):
    return send(server, "GET", f"/download?name=result.json&job={done['job']}")


def threads(server):
    return len(list(Path(f"/proc/{server.pid}/task").iterdir()))


def until(is_so):
    """Waits far longer than anything here needs, so that no speed is tested."""
    for _ in range(1200):
        if is_so():
            return
        time.sleep(0.05)
    raise AssertionError("it never came to that")


def searching(serve, question=LONG_SEARCH):
    """A server whose search does not end by itself, the events of that, and its threads without one."""
    Path("field.txt").write_text(("." * 100 + "\n") * 100)
    server = serve("field.txt")
    idle = threads(server)
    events = ask(server, question, "field.txt")
    while json.loads(events.readline())["kind"] != "plan":
        pass
    return server, events, idle


def test_it_listens_on_loopback_alone_under_a_new_token(serve):
    one, other = (urlsplit(serve().address) for _ in range(2))
    assert one.query != other.query and len(one.query) == len("token=") + 32
    sockets = [line.split() for kind in ("tcp", "tcp6") for line in listed(kind)]
    listening = [row[1] for row in sockets if row[1].endswith(f":{one.port:04X}") and row[3] == "0A"]
    assert listening == [f"0100007F:{one.port:04X}"]


def listed(kind):
    table = Path("/proc/net", kind)
    return table.read_text().splitlines()[1:] if table.exists() else []


ROUTES = [
    "GET /",
    "PUT /file",
    "DELETE /file",
    "PUT /map",
    "POST /map",
    "POST /solve",
    "POST /stop",
    "GET /download",
]


@pytest.mark.parametrize(
    "fault",
    [
        {"token": ""},
        {"token": "token="},
        {"token": "token=" + "0" * 32},
        {"Host": "spreadlab.example:PORT"},
        {"Host": "127.0.0.1.spreadlab.example:PORT"},
        {"Host": "127.0.0.1"},
        {"Host": None},
        {"Origin": "http://spreadlab.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_request_without_the_token_or_from_elsewhere_gets_nothing(serve, fault):
    server = serve("examples/office.txt")
    for method, path in map(str.split, ROUTES):
        answer = send(server, method, path + "?name=office.txt", b"", **fault)
        assert (answer.status, b"office" in answer.read()) == (403, False), path
    assert ending(ask(server, {"contain": {"budget": 4}}))["kind"] == "done"


def test_only_a_look_needs_no_origin(serve):
    server = serve()
    assert send(server, "GET", "/", Origin=None, Host="localhost:PORT").status == 200
    assert send(server, "POST", "/stop", Origin=None).status == 403


def test_no_file_of_the_disk_is_read_or_written_but_the_first_map(serve):
    Path("set.csv").write_text("row,column\n2,4\n")
    Path("fires/Messages").mkdir(parents=True)
    Path("fires/Messages/1.csv").write_text("18,19\n")
    server = serve("examples/office.txt")
    before = sorted(Path().rglob("*"))

    def refusals(folder):
        questions = [
            {"wall": [{"text": f"@{folder}set.csv"}]},
            {"wall": [{"text": f"{folder}set.csv"}]},
            {"wall": [{"text": "@-"}]},
            {"values": {"file": f"{folder}examples/office.txt"}},
            {"values": {"file": f"{folder}set.csv:row"}},
            {"uncertainty": {"scenarios": {"folder": f"{folder}fires"}}},
            {"report": {"zones": {"file": f"{folder}examples/office.txt"}}},
            {"report": {"out_times": f"{folder}times.tif"}},
        ]
        endings = [ending(ask(server, {"contain": {"budget": 1, **question}})) for question in questions]
        endings.append(ending(ask(server, {"simulate": {"plan": {"file": f"{folder}set.csv"}}})))
        endings.append(ending(ask(server, {"contain": {"budget": 1}}, f"{folder}examples/office.txt")))
        assert {end["kind"] for end in endings} == {"error"}
        return [end["error"]["text"].replace(folder, "") for end in endings]

    # A file that exists is refused in the same words as one that does not.
    assert refusals(f"{Path.cwd()}/") == refusals(f"{Path.cwd()}/missing/")
    refusals("")
    for name in "../up.txt", f"{Path.cwd()}/new.txt", "a/../b", "-", "@set", "c:d", "":
        assert send(server, "PUT", f"/file?name={quote(name)}", b"0").status == 400
    assert send(server, "DELETE", "/file?name=set.csv").status == 200
    done = ending(ask(server, {"contain": {"budget": 1}}))
    assert send(server, "GET", f"/download?name=set.csv&job={done['job']}").status == 400
    assert send(server, "GET", "/set.csv").status == 404
    assert sorted(Path().rglob("*")) == before


def test_a_file_that_was_added_serves_by_its_name(serve):
    server = serve("examples/office.txt")
    assert send(server, "PUT", "/file?name=set.csv", b"row,column\n2,4\n").status == 200
    done = ending(ask(server, {"contain": {"budget": 3, "wall": [{"text": "@set.csv"}]}}))
    assert done["command"] == "spreadlab contain office.txt --budget 3 --wall @set.csv"
    assert json.load(result_of(server, done))["value"] == 41


def test_each_of_the_last_tabs_keeps_its_own_last_result(serve):
    server = serve("examples/office.txt")

    def answer(tab, budget):
        return ending(ask(server, {"contain": {"budget": budget}}, tab=tab))

    first, second, other = answer("one", 1), answer("one", 4), answer("other", 0)
    assert result_of(server, first).status == 400
    assert [json.load(result_of(server, done))["limit"] for done in (second, other)] == [4, 0]
    send(server, "PUT", "/file?name=unrelated.txt", b"0")
    send(server, "PUT", "/file?name=unrelated.txt", b"1")
    assert answer("one", 4) == second
    send(server, "PUT", "/file?name=office.txt", b"2 0 0 0 0\n")
    assert answer("one", 4) != second
    for tab in "abc":
        ending(ask(server, {"cover": {"count": 1}}, tab=tab))
    assert result_of(server, other).status == 400


def test_a_companion_that_is_added_makes_a_result_out_of_date(serve):
    Path("g.asc").write_text("ncols 2\nnrows 1\nxllcorner 0\nyllcorner -0.5\ncellsize 1\n1 1\n")
    server = serve("g.asc")

    def time_across(title):
        done = ending(ask(server, {"cover": {"count": 1, "report": {"title": title}}}, "g.asc", units="map"))
        return round(json.load(result_of(server, done))["value"])

    assert time_across("One") == 1
    send(server, "PUT", "/file?name=g.prj", b"EPSG:4326")
    assert time_across("One") == 111195
    send(server, "DELETE", "/file?name=g.prj")
    assert time_across("Two") == 1


def test_painted_ids_of_any_kind_come_back_in_the_command(serve):
    ids = """#d/%e/a b/x,y/x;y/x|y/a "b"/=1+1/'=2/-3/007/all/@f/id/sep=,/한""".split("/")  # noqa: SIM905
    nodes = "".join(f"<node id={quoteattr(name)}/>" for name in ids)
    Path("odd.graphml").write_text(f'<graphml><graph edgedefault="undirected">{nodes}</graph></graphml>')
    server = serve("odd.graphml")
    for first, length in [(0, len(ids)), *((at, 1) for at in range(len(ids)))]:
        question = {"contain": {"budget": 0, "source": [{"runs": [first, length]}]}}
        done = ending(ask(server, question, "odd.graphml"))
        archive = send(server, "GET", f"/download?name=repeat.zip&job={done['job']}").read()
        zipfile.ZipFile(io.BytesIO(archive)).extractall("again")
        ran = subprocess.run(["sh", "repeat.sh", "--json"], cwd="again", stdout=subprocess.PIPE)
        assert json.loads(ran.stdout)["sources"] == ids[first : first + length]


def test_an_upload_keeps_the_size_limits(serve):
    server = serve("--max-bytes", "1000", "--max-places", "50")
    assert send(server, "PUT", "/file?name=a", b"0" * 1001).status == 413
    assert send(server, "PUT", "/file?name=a", b"", **{"Content-Length": 10**15}).status == 413
    chunks = b"3e9\r\n" + b"0" * 1001 + b"\r\n0\r\n\r\n"
    chunked = {"Content-Length": None, "Transfer-Encoding": "chunked"}
    assert send(server, "PUT", "/file?name=a", chunks, **chunked).status == 413
    statuses = [send(server, "PUT", f"/file?name={name}", b"....\n" * 200).status for name in "abcde"]
    assert statuses == [200, 200, 200, 200, 400]
    assert "--max-places" in ending(ask(server, {"cover": {"count": 1}}, "a", max_places=1000))["error"]["text"]


def test_stop_keeps_the_best_plan(serve):
    server, events, _ = searching(serve)
    send(server, "POST", "/stop")
    done = ending(events)
    assert done["isProven"] is False
    result = json.load(result_of(server, done))
    assert (result["status"], result["cancelled"]) == ("feasible", True) and result["plan"]


def test_a_change_of_the_report_alone_keeps_the_stopped_plan(serve):
    server, events, _ = searching(serve)
    send(server, "POST", "/stop")
    stopped = json.load(result_of(server, ending(events)))
    # A new search would never end.
    titled = {"cover": LONG_SEARCH["cover"] | {"report": {"title": "Kept"}}}
    assert json.load(result_of(server, ending(ask(server, titled, "field.txt")))) == stopped | {"title": "Kept"}


def test_a_tab_stops_no_search_but_its_own(serve):
    server, events, _ = searching(serve)
    send(server, "POST", "/stop?tab=other")
    assert {json.loads(events.readline())["kind"] for _ in range(10)} <= {"plan", "progress"}


def test_a_closed_tab_ends_the_search(serve):
    server, events, idle = searching(serve)
    assert threads(server) > idle
    events.close()
    events.hang_up()
    until(lambda: threads(server) == idle)


def test_a_page_that_comes_back_finds_its_search_running(serve):
    server, events, _ = searching(serve)
    events.close()
    events.hang_up()
    again = ask(server, LONG_SEARCH, "field.txt")
    # A new search would begin with its progress.
    assert json.loads(again.readline())["kind"] == "plan"
    assert json.loads(again.readline())["kind"] == "progress"


def test_ctrl_c_ends_the_search_and_the_server(serve):
    server, _, _ = searching(serve)
    server.send_signal(signal.SIGINT)
    assert server.wait(60) == 130


def test_a_missing_map_and_a_taken_port_are_refused(serve):
    port = str(urlsplit(serve().address).port)
    for words, cause in (["nothing.asc"], "nothing.asc"), (["--port", port], "--port"):
        ran = subprocess.run(["spreadlab", "serve", "--no-open", *words], capture_output=True, text=True, timeout=60)
        assert (ran.returncode, ran.stdout) == (2, "") and cause in ran.stderr


def test_python_serves_until_it_is_interrupted(serve):
    program = "import spreadlab; spreadlab.serve('examples/valley.asc', blocked=[98, 99], no_open=True); print('back')"
    server = serve("-c", program, command=[sys.executable])
    assert '"blocked":["98.0,99.0"]' in send(server, "GET", "/").read().decode()
    server.send_signal(signal.SIGINT)
    assert (server.stdout.read(), server.wait(60)) == ("back\n", 0)
