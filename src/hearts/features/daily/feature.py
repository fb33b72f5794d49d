"""What this feature adds to the site."""

from hearts.features.daily import api, attempts, job, listener, page, scores
from hearts.web.feature import Feature, SecretDeal

FEATURE = Feature(
    routers=[api.router, page.router],
    formats=[attempts.DAILY],
    listeners=[listener.DailyScores],
    jobs={"par": job.par_job, "par_play": job.play_job},
    background=[attempts.keep_the_day],
    sitemap=lambda _settings: ["/daily"],
    exports={"daily": scores.exported},
    home=page.on_home_page,
    secret_deal=SecretDeal(
        is_at=attempts.has_todays_cards,
        was_played_by=attempts.has_played_today,
        cover="daily/cover.html",
        share_at="/daily#share",
    ),
)
