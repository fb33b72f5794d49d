"""An operator on one node, and players on another."""

import re
from concurrent.futures import ThreadPoolExecutor

from support.clients import Player, eventually, http_client
from support.failover import cluster
from support.operating import command, do, new_operator, words_on


def test_an_operator_s_node_need_not_be_the_players(tmp_path, postgres, valkey):
    with cluster(tmp_path, postgres.new_database(), valkey.url, 2, private=True) as (one, other):

        def race(path, **body):
            def call(node):
                with http_client(node.url) as http:
                    return http.post(path, json=body).status_code

            with ThreadPoolExecutor(6) as pool:
                return sorted(pool.map(call, [one, other] * 3))

        invitation = command(one, "invite", "--uses", "5")
        olga = new_operator(one, invitation=invitation)
        ana, ben = (Player(other.url, name, invitation=invitation) for name in ("Ána", "Ben"))
        assert race("/api/guests", invitation=invitation) == [200] * 2 + [403] * 4
        link = ana.call("POST", "/api/login-links")["url"]
        assert race("/api/login-links/use", link=link) == [200] + [403] * 5

        table = ana.open(bots=2, stake=10)
        ben.sit(table)
        with ana.socket(table) as socket:
            eventually(lambda: "Nodes Node" in words_on(olga.http.get("/admin")))
            overview = words_on(olga.http.get("/admin"))
            assert re.search("Live tables 1 .* Who is online Ána Ben Olga", overview)
            assert ana.id in olga.http.get("/admin/players?q=ana").text

            do(olga, "PUT", "/api/admin/notice", text="Back soon")
            eventually(lambda: socket.send(type="ping") or socket.next_of("pong").get("notices"))

            do(ben, "POST", f"/api/tables/{table}/chat", text="go away")
            line = ana.call("GET", f"/api/tables/{table}/messages?chat_after=0")["messages"][1]
            said = {"kind": "chat", "table": table, "player": ben.id, "at": line["at"]}
            with http_client(one.url, headers=ana.headers) as elsewhere:
                for _ in range(2):
                    sent = elsewhere.post("/api/reports", json=said | {"lines": [line]})
                    assert sent.status_code == 204
            assert "go away" in words_on(olga.http.get(f"/admin/players/{ben.id}"))
            do(olga, "PUT", f"/api/admin/players/{ben.id}/mute")
            assert ben.refusal("POST", f"/api/tables/{table}/chat", text="!") == (403, "muted")

            assert olga.refusal("POST", f"/api/admin/players/{ben.id}/login-link")[0] == 409
            do(olga, "POST", f"/api/admin/tables/{table}/close")
            socket.until(lambda message: message.get("phase") == "closed")
        assert ana.call("GET", "/api/me")["chips"] == 1000
        assert ana.call("GET", "/api/me/export")["reports"]["sent"]
        do(olga, "DELETE", f"/api/admin/players/{ben.id}")
        assert "No report is waiting" in words_on(olga.http.get("/admin/reports"))
        assert "Closed a table" in words_on(olga.http.get("/admin/log"))
        command(one, "audit")
