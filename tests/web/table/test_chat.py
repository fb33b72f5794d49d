from support.clients import Socket


def test_chat_reaches_the_table_as_text(server, new_player):
    ana, ben = new_player(), new_player()
    table = ana.open()
    ben.sit(table)
    with ana.socket(table) as hers, ben.socket(table) as his:
        hers.receive()
        his.send(type="chat", text=" <b>¡hola!</b>\r\n")
        his.send(type="chat", phrase="good_luck")
        assert hers.receive() == {"type": "chat", "seat": 1, "text": "<b>¡hola!</b>"}
        assert hers.receive() == {"type": "chat", "seat": 1, "phrase": "good_luck"}
        his.send(type="chat", text="x" * 201)
        assert his.next_of("error")["code"] == "bad_text"
    with Socket(server.url, table) as spectator:
        spectator.send(type="chat", phrase="hello")
        assert spectator.next_of("error")["code"] == "not_seated"


def test_strangers_get_only_set_phrases(new_player):
    ana = new_player()
    with ana.socket(ana.open(public=True, bots=2)) as socket:
        socket.send(type="chat", text="hello")
        assert socket.next_of("error")["code"] == "phrases_only"
        socket.send(type="chat", phrase="hello", text="smuggled")
        assert socket.receive() == {"type": "chat", "seat": 0, "phrase": "hello"}
