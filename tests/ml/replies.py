"""Responses in the form of OpenAI's chat completions."""

import math


def said(text, finish="stop", **usage):
    return {"choices": [{"message": {"content": text}, "finish_reason": finish}], "usage": usage}


def weighed(shares):
    response = said(max(shares, key=shares.get))
    likeliest = [{"token": token, "logprob": math.log(share)} for token, share in shares.items()]
    response["choices"][0]["logprobs"] = {"content": [{"top_logprobs": likeliest}]}
    return response
