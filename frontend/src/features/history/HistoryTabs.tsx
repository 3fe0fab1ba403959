import { ChartLine, Trophy } from "lucide-react";
import { NavLink } from "react-router";

export function HistoryTabs() {
  return (
    <nav className="row history-tabs" aria-label="History">
      <NavLink className="button" to="/trends" end>
        <ChartLine /> Series
      </NavLink>
      <NavLink className="button" to="/trends/leaderboard">
        <Trophy /> Leaderboard
      </NavLink>
    </nav>
  );
}
