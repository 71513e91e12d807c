import asyncio

import pytest

from paramemd.extract.ollama.client import ModelFault
from tests.support.fake_ollama import FakeOllama
from tests.support.verdicts import unsure

LINE = unsure("The kiln is fired on Tuesdays")


async def test_connecting_generates_nothing(ollama, consult):
    await consult().connect()
    assert [path for path, _ in ollama.requests] == ["/api/tags"]


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/", "/api"])
async def test_any_spelling_of_the_url_reaches_the_native_api(ollama, consult, ending):
    await consult(ollama_url=f"http://127.0.0.1:{ollama.port}{ending}").settle([LINE])
    assert {path for path, _ in ollama.requests} == {"/api/tags", "/api/chat"}


async def test_requests_are_streamed_capped_and_never_cut_silently(ollama, consult):
    await consult().settle([LINE])
    for body in ollama.chats:
        assert (body["stream"], body["think"], body["truncate"]) == (True, False, False)
        assert (body["options"]["num_predict"], body["options"]["num_ctx"]) == (1, 2048)


async def test_a_name_without_a_tag_means_the_latest(ollama, consult):
    ollama.model = "llama3.2:latest"
    await consult(model="Llama3.2").connect()
    with pytest.raises(ModelFault, match="`ollama pull llama3`") as fault:
        await consult(model="llama3").connect()
    assert fault.value.absent


async def test_ollama_that_is_down_is_absent_until_it_is_back(ollama, consult):
    consultant = consult(ollama_url=f"http://oona:hunter2@127.0.0.1:{ollama.port}")
    ollama.stop()
    with pytest.raises(ModelFault, match="ollama serve") as fault:
        await consultant.settle([LINE])
    assert fault.value.absent and "hunter2" not in str(fault.value)
    ollama.start()
    assert (await consultant.settle([LINE]))[0].sure


@pytest.mark.parametrize(("model", "remote_host"), [("big:120b-cloud", ""), ("big:cloud", ""), ("big:1b", "elsewhere")])
async def test_a_cloud_model_is_refused_unless_allowed(ollama, consult, model, remote_host):
    ollama.model, ollama.remote_host = model, remote_host
    with pytest.raises(ModelFault, match="PARA_ALLOW_CLOUD_MODEL") as fault:
        await consult().settle([LINE])
    assert fault.value.absent and not ollama.chats
    await consult(allow_cloud_model=True).connect()


async def test_a_model_that_turns_into_a_cloud_model_is_sent_nothing_more(ollama, consult):
    consultant = consult()
    await consultant.connect()
    ollama.remote_host = "elsewhere"
    with pytest.raises(ModelFault):
        await consultant.replaces("Rent is now 900", "Rent is 800")
    assert not ollama.chats


async def test_a_proxy_in_the_environment_is_not_used(consult, monkeypatch):
    with FakeOllama() as proxy:
        monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{proxy.port}")
        for name in ("NO_PROXY", "no_proxy", "http_proxy"):
            monkeypatch.delenv(name, raising=False)
        await consult().connect()
    assert not proxy.requests


@pytest.mark.parametrize("fault", ["slow", "garbage", "nonsense", "cut", "unfinished", "error", "crash"])
async def test_a_bad_answer_is_a_failure_that_quotes_no_note_and_is_not_remembered(ollama, consult, fault):
    ollama.fault = fault
    with pytest.raises(ModelFault) as failure:
        await consult(ollama_timeout=0.3 if fault == "slow" else 30).settle([LINE])
    assert not failure.value.absent and "kiln" not in str(failure.value)
    ollama.fault, ollama.keeps = None, lambda asked: True
    assert (await consult().settle([LINE]))[0].keep


async def test_answers_given_before_a_failure_are_not_asked_for_again(ollama, consult):
    ollama.fails_on = "poison"
    consultant = consult()
    for _ in range(2):
        with pytest.raises(ModelFault):
            await consultant.settle([LINE, unsure("The poison line")])
    assert sum("kiln" in asked for asked in ollama.asked) == 1


async def test_cancelling_ends_a_call_that_would_never_answer(ollama, consult):
    ollama.fault = "slow"
    task = asyncio.create_task(consult().settle([LINE]))
    while not ollama.running:
        await asyncio.sleep(0.005)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert len(ollama.chats) == 1
